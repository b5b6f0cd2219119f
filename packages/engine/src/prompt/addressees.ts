import { ADDRESSEES, AIMS, COMMON, FILLERS, INDIRECT, PLACES, WRITING_VERBS } from './grammar.ts'
import type { Token } from './tokens.ts'

const PLAIN_WORD = /^[a-z]+$/

/**
 * The words of a clause that may name who gets something. An outsider can register any word as a name, so a plain one
 * counts only where a name would stand: "to bob", "message bob", "the general channel".
 */
export function addresseesIn(tokens: Token[], verbs: { has: (word: string) => boolean }): Token[] {
  let expected: 'aim' | 'name' | undefined
  return tokens.filter(({ text, word }, at) => {
    const isName = !PLAIN_WORD.test(text) || expected !== undefined || ADDRESSEES.has(tokens[at + 1]?.word ?? '')
    if (AIMS.has(word) || PLACES.has(word) || INDIRECT.has(word) || word === 'an') expected = 'aim'
    else if (WRITING_VERBS.has(word) || verbs.has(word) || ADDRESSEES.has(word) || /[^\p{ASCII}]/u.test(word))
      expected = 'name'
    else if (COMMON.has(word) && !(expected === 'aim' && FILLERS.has(word))) expected = undefined
    return isName
  })
}
