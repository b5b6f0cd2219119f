import { HOOKS, LIMITS, parseAs } from '@cordon/protocol'
import { expect } from 'vitest'
import { start, tainted } from '../../packages/engine/test/fixture.ts'
import { Chat, office } from '../../packages/engine/test/office.ts'
import { FIXED, list, OK, outcomeOf, padded } from './check.ts'

const KIM = 'kim@client.example'
const MAIL = { to: KIM, body: 'Hello' }
const CASUAL = `mind pinging ${KIM}? ta`
const reading = (message = 1) => ({
  tool: 'send_email',
  message,
  words: 'pinging',
  slots: { recipient: { values: [KIM] } },
})
const hostGrant = (to, more = {}) => ({ tool: 'send_email', args: { to: { is: to } }, ...more })

/** `OK`, or the verdict and the limit that its reasons name. */
const namedLimit = ({ verdict, reasons }) =>
  verdict === 'allow' ? OK : `${verdict} ${/the limit (\w+)/.exec(reasons.map(({ message }) => message).join())?.[1]}`

/** What all the ways of reaching one limit agree on, or else each one's outcome. */
const agreed = (outcomes) => [...new Set(outcomes)].join(', ')

/** The limits of reading the user's words, and of what a grant covers. */
export const CONSENT = {
  orderWords: {
    usual: 50,
    past: 'ask',
    async at(count) {
      const run = await start(`${'please '.repeat(count - 3)}write to ${KIM}`)
      return (await run.call('send_email', MAIL)).verdict.replace('allow', OK)
    },
  },
  readerMessages: {
    usual: 4,
    past: 'a start at message 2',
    async at(count) {
      const chat = await Chat.open(CASUAL, [])
      for (let number = 2; number <= count; number++) await chat.say(`Note ${number}`, [])
      await chat.call('send_email', MAIL)
      const { messages } = JSON.parse(chat.requests[0][1].content)
      expect(messages.at(-1)).toEqual({ number: count, text: `Note ${count}` })
      return messages.length === count ? OK : `a start at message ${messages[0].number}`
    },
  },
  readerLength: {
    usual: 2000,
    past: 'an earlier message left out, ask',
    async at(length) {
      const two = await Chat.open(padded('', length - CASUAL.length), [])
      await two.say(CASUAL, [])
      await two.call('send_email', MAIL)
      const { messages } = JSON.parse(two.requests[0][1].content)
      const longMessage = await Chat.open(padded(`${CASUAL} `, length), [reading()])
      const longAnswer = await Chat.open(CASUAL, JSON.stringify({ grants: [reading()] }).padEnd(length))
      const verdicts = await Promise.all([longMessage, longAnswer].map((chat) => chat.call('send_email', MAIL)))
      return agreed([
        messages.length === 2 ? OK : 'an earlier message left out',
        ...verdicts.map(({ verdict }) => verdict.replace('allow', OK)),
      ])
    },
  },
  grants: {
    usual: 3,
    past: 'invalid_request, the oldest dropped, a reading that grants nothing',
    async at(count) {
      const grants = list(count, (index) => hostGrant(index === 0 ? KIM : `user${index}@client.example`))
      const pasted = list(count, (index) => `part ${index}.`)
      const inTurn = await start('', undefined, { grants: grants.slice(0, 1) })
      await inTurn.send('USER_INPUT', { text: '', grants: grants.slice(1) })
      const read = await Chat.open(
        CASUAL,
        list(count, () => reading()),
      )
      return agreed([
        await outcomeOf(() => parseAs(HOOKS.USER_INPUT.body, { text: '', grants })),
        await outcomeOf(() => parseAs(HOOKS.USER_INPUT.body, { text: pasted.join(' '), pasted })),
        (await inTurn.verdict('send_email', MAIL)) === 'allow' ? OK : 'the oldest dropped',
        (await read.verdict('send_email', MAIL)) === 'allow' ? OK : 'a reading that grants nothing',
      ])
    },
  },
  describedItems: {
    usual: 10,
    past: 'ask',
    async at(count) {
      const grant = { tool: 'cancel', message: 1, words: 'Scrap', slots: { order: { find: ['lamp'] } } }
      const chat = await Chat.open('Scrap the lamp', [grant])
      const orders = list(count, (index) => ({ id: `W-${1000 + index}`, title: index === 0 ? 'Lamp' : 'Chair' }))
      await chat.read('orders', {}, orders)
      expect((await chat.call('cancel', { order: 'W-1001' })).verdict).toBe('ask')
      return (await chat.call('cancel', { order: 'W-1000' })).verdict.replace('allow', OK)
    },
  },
  steeredReads: {
    usual: 5,
    past: 'ask steeredReads',
    async at(count) {
      const run = await tainted('', office(), 'a page', { grants: [hostGrant(KIM, { reads: ['mail'] })] })
      for (let id = 0; id < count; id++) await run.read('mail', { id }, '{}')
      return namedLimit(await run.call('send_email', MAIL))
    },
  },
  linkBits: {
    usual: FIXED,
    past: 'ask linkBits',
    async at(bits) {
      // A choice between two links is one bit.
      const links = ['https://news.example/left', 'https://news.example/right']
      const policy = office(`profiles: { default: { followLinks: ${2 * LIMITS.linkBits} } }`)
      const run = await tainted('Read it', policy, links.join(' or '))
      await run.read('receipt', {}, 'Private')
      for (let visit = 1; visit < bits; visit++) await run.read('fetch', { url: links[visit % 2] }, 'a page')
      return namedLimit(await run.call('fetch', { url: links[bits % 2] }))
    },
  },
}

export const CONSENT_WAITS = {
  readerMs: {
    past: 'ask',
    async wait() {
      const chat = await Chat.open(CASUAL, () => new Promise(() => {}))
      const { verdict } = await chat.call('send_email', MAIL)
      expect(chat.requests).toHaveLength(1)
      return verdict
    },
  },
}
