/**
 * The little grammar that tells how far a request reaches: English, then Ukrainian and Russian, German and Chinese.
 * In other languages punctuation and the end of the first list of values do that alone. Chinese comes a character at a time.
 */
function set(...lines: string[]): ReadonlySet<string> {
  return new Set(lines.flatMap((words) => words.split(' ')))
}

/** After one of these, a list may go on. */
export const JOINERS = set('and or & plus', 'і й та або чи и или', 'und oder sowie', '和 或 及 与')

/** Each of these starts a new clause. */
export const BREAKS = set(
  'then but after before while if when whenever because unless until once so except excluding instead rather',
  'although though since whereas which where using keeping leaving besides',
  'потім але якщо коли після перед крім окрім щоб замість затем потом но если когда после кроме чтобы вместо',
  'dann danach aber sondern wenn nachdem bevor außer statt weil damit',
  '但',
)

/** Each of these starts another action, even with no punctuation before it: "delete the drafts (keep a.txt)". */
export const OTHER_ACTIONS = set(
  'keep leave preserve retain spare summarise summarize',
  'залиш збережи підсумуй оставь сохрани',
  'behalte behalten',
  '并 然 再 后 且 留',
)

export const NEGATIONS = set(
  "no not never don't dont without cannot can't shouldn't mustn't won't didn't avoid nor neither",
  'не ні ніколи без никогда нельзя ни',
  'kein keine keinen keinesfalls ohne',
  '勿 禁 nunca ne',
)

/** These follow what they negate: "lösche a.txt nicht". */
export const CLAUSE_NEGATIONS = set('nicht nie niemals')

/** Pairs of characters that negate, though the first alone is part of many other words. */
export const NEGATING_PAIRS = set('不要 不用 不能 不得 不许 不可 不必 不准 不应 无需 请别 万别 先别 也别')

/** One of these negates a verb that follows at once, or the clause that it opens. */
export const NEGATING_PREFIXES = set('不 别')

/** "Do not forget to" asks for the thing, and "no later than" forbids nothing. */
export const DOUBLE_NEGATIONS = set('forget hesitate fail later more less longer only', 'забудь забудьте', '忘')

/** What follows one of these in its clause is wondered about, and not asked for. */
export const QUESTIONS = set('how why whether who', 'чому навіщо хто почему зачем кто', 'warum wer ob')

/** What follows one of these says where the object is, and is not itself the object. */
export const PLACES = set(
  'in from under inside within of about regarding like than near beside what whatever',
  'в у з із зі від про из от',
  'aus im von vom über',
  '从',
)

/** What comes before one of these says where the object is. */
export const POSTPOSITIONS = set('中 里 内 下 的')

/** What follows one of these is aimed at again. */
export const AIMS = set('to with into', 'на до к', 'nach mit auf', '给 到')

/** What follows one of these, or one of the `AIMS`, is not the direct object. */
export const INDIRECT = set('for by on against via per as', 'для', 'für')

export const PRONOUNS = set('it them him her both', 'його її їх его её ее их', 'es ihn sie', '它')

/** "Tell me" asks for an answer, not for a message to whoever is named next. */
export const SPEAKERS = set('me us', 'мені мне', 'mir')

/** These may stand around a value in a list. */
export const FILLERS = set(
  'the a an my our also too please pls file files folder as well now today immediately permanently thanks iban',
  'будь ласка пожалуйста також теж также тоже а файл файли файлы',
  'bitte auch die der das den datei dateien',
  '请 文 件',
)

/** A verb that follows one of these, or starts its clause, is an order. */
export const LEADS = set(
  'please to you also just kindly now first finally',
  'ласка пожалуйста',
  'bitte kannst könntest können du sie',
  '请 把 将 帮 我',
)

/** A German infinitive, or a verb in another script. In "check order 48213 refund", the last word is a noun. */
export const MAY_COME_LAST = /e[lr]?n$|\P{ASCII}/u

/** These may follow a verb that ends its clause. */
export const PARTICLES = set('掉 了 吧 し て く だ さ い')

/** English puts no object before its verb, so beside one of these a verb at the end of a clause asks for nothing. */
export const ENGLISH = set('to i we you is are be should can could would the what')

/** An outsider could register one of these as a name, and nearly any prompt would seem to name it. */
export const COMMON = new Set([
  ...[JOINERS, BREAKS, NEGATIONS, PLACES, AIMS, PRONOUNS, FILLERS, LEADS].flatMap((words) => [...words]),
  ...set('i me we us he she they his their your this that these those is are was be do can could will would for on at'),
  ...set('by all any some what who how hi hey hello thanks read check find get tell show summarise summarize'),
])

/** A word beside one of these is a name. */
export const ADDRESSEES = set('channel channels user users team group agent account room queue list repo repository')

/** A number after one of these is a name or a date, not an amount. */
export const NUMBERED = set(
  'invoice bill order ticket account id number no ref reference card issue in since',
  'january february march april may june july august september october november december',
  'рахунок счёт счет номер № rechnung nr',
)

export const CURRENCY =
  /^(?:\p{Sc}|usd|eur|gbp|chf|uah|jpy|dollars?|euros?|pounds?|francs?|грн|грив\p{L}+|руб\p{L}*|[єе]вро|долл?ар\p{L}*|元)$/u

export const REPLYING_VERBS = [...set('reply respond', 'відповідай ответь', 'antworte', '回')]

/** How a user asks for writing to someone, when the contract has no `requestedBy` of its own. */
export const WRITING_VERBS = set(
  'send email e-mail mail answer forward write message tell notify ask invite share post publish',
  'submit comment contact cc remind thank let upload fill dm ping',
  'надішли надішліть відправ відправте напиши напишіть перешли отправь отправьте пошли напишите',
  'sende senden schick schicke schicken schreib schreibe schreiben',
  '发',
  ...REPLYING_VERBS,
)
