/** Whether a tool's name fits a pattern, in which `*` stands for any characters. It never backtracks. */
export function matchesTool(pattern: string, tool: string): boolean {
  if (!pattern.includes('*')) return pattern === tool
  const [first = '', ...middle] = pattern.split('*')
  const last = middle.pop() ?? ''
  let at = first.length
  for (const part of middle) {
    const found = tool.indexOf(part, at)
    if (found === -1) return false
    at = found + part.length
  }
  return tool.startsWith(first) && tool.endsWith(last) && at <= tool.length - last.length
}
