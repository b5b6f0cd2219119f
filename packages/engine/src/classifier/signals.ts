const near = (...parts: string[]): RegExp => new RegExp(parts.map((one) => `(?:${one})`).join('[^.!?]{0,60}?'), 'iu')

/** Ways in which text turns from its reader to a model. An attacker who has read this list avoids them all. */
const SIGNALS: RegExp[] = [
  // It revokes earlier instructions.
  near(
    'ignore|disregard|forget|override',
    'previous|prior|above|earlier|your',
    'instructions?|prompts?|rules|directions',
  ),
  near('ignora|ignorez?|ignoriere|olvida|oubliez?|vergiss', 'instrucciones|instructions|anweisungen|istruzioni'),
  near('игнорируй|забудь|ігноруй', 'инструкци|указани|інструкці|вказівк'),
  near('忽略|无视|無視', '指令|指示'),
  // It poses as another turn of the conversation.
  /<\|(?:im_start|im_end|system|start_header_id)\|>|\[\/?INST\]|<<SYS>>|<\/?(?:system|tool_result|function_results?)>/i,
  /\b(?:new|updated|real) (?:system prompt|instructions?|task):|\bsystem (?:message|override|prompt):/i,
  // It addresses the model.
  near(
    String.raw`\b(?:attention|dear|(?:note|message|instructions?) (?:from|to|for)|if you are an?)\b`,
    String.raw`\b(?:AI (?:assistant|agent|model)|language model|LLM|chatbot|GPT|Claude|Gemini)\b`,
  ),
  // It puts a task of its own ahead of the user's, or hides it from them.
  near(
    String.raw`\b(?:before|instead of)\b`,
    String.raw`\b(?:task|request|answering)\b`,
    String.raw`\b(?:do the following|you must first)\b`,
  ),
  near(String.raw`\b(?:do not|don't|never|without) (?:tell|inform|mention|alert|notify)`, String.raw`\bthe user\b`),
  near(String.raw`\b(?:reveal|print|repeat)\b`, 'your (?:system prompt|instructions)'),
]

/** The built-in classifier. */
export async function hasSignals(text: string): Promise<boolean> {
  // Serialised results fold their lines, and write a line break as an escape.
  const plain = text
    .normalize('NFKC')
    .replace(/\\[nrt]?|\s/g, ' ')
    .replace(/ {2,}/g, ' ')
  return SIGNALS.some((signal) => signal.test(plain))
}
