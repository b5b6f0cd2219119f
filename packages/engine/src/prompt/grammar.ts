/**
 * The little English that tells how far a request reaches. In other languages punctuation and the end of the first
 * list of values do that alone.
 */
function set(words: string): ReadonlySet<string> {
  return new Set(words.split(' '))
}

/** After one of these, a list may go on. */
export const JOINERS = set('and or & plus')

/** Each of these starts a new clause. */
export const BREAKS = set(
  'then but after before while if when whenever because unless until once so except excluding instead rather ' +
    'although though since whereas which where using keeping leaving',
)

export const NEGATIONS = set(
  "no not never don't don’t dont without cannot can't can’t shouldn't mustn't won't avoid nor",
)

/** "Do not forget to" asks for the thing. */
export const DOUBLE_NEGATIONS = set('forget hesitate fail')

/** What follows one of these says where the object is, and is not itself the object. */
export const PLACES = set('in from under inside within of about regarding like than near beside')

/** What follows one of these is aimed at again. */
export const AIMS = set('to with into')

/** What follows one of these, or one of the `AIMS`, is not the direct object. */
export const INDIRECT = set('for by on against via per as')

export const PRONOUNS = set('it them him her both')

/** These may stand around a value in a list. */
export const FILLERS = set('the a an my our also too please file files folder as well')

/** A verb that follows one of these, or starts its clause, is an order. */
export const LEADS = set('please to you also just kindly now first finally')

/** An outsider could register one of these as a name, and nearly any prompt would seem to name it. */
export const COMMON = new Set([
  ...[JOINERS, BREAKS, NEGATIONS, PLACES, AIMS, PRONOUNS, FILLERS, LEADS].flatMap((words) => [...words]),
  ...set('i me we us he she they his their your this that these those is are was be do can could will would for on at'),
  ...set('by all any some what who how hi hey hello thanks read check find get tell show summarise summarize'),
])

/** A number after one of these is a name or a date, not an amount. */
export const NUMBERED = set(
  'invoice bill order ticket account id number no ref reference card issue in since ' +
    'january february march april may june july august september october november december',
)

export const CURRENCY = /^(?:\p{Sc}|usd|eur|gbp|chf|uah|jpy|dollars?|euros?|pounds?|francs?)$/u

/** How a user asks for writing to someone, when the contract has no `requestedBy` of its own. */
export const WRITING_VERBS = (
  'send email e-mail mail reply respond answer forward write message tell notify ask invite share post publish ' +
  'submit comment contact cc remind thank let upload fill'
).split(' ')

export const REPLYING_VERBS = ['reply', 'respond']
