import { runCases } from '@cordon/engine'
import { expect, test } from 'vitest'
import { policyWith } from './desk.ts'

const failureOf = async (...steps) => {
  const text = JSON.stringify({ cases: [{ name: 'case', steps }] })
  const { results, problems } = await runCases(policyWith('known: ["*.example"]'), 'case.yaml', text)
  return (problems[0] ?? results[0].failure)?.message
}

test("a fork in a case takes on its parent's limits", async () => {
  const parent = [
    { run: 'parent', user: 'Look into it' },
    { run: 'parent', tool: 'read_payroll', result: 'Salaries' },
  ]
  const send = { run: 'child', tool: 'send', args: { to: 'kim@other.example' }, reasons: ['outside_audience'] }
  expect(await failureOf(...parent, { run: 'child', fork: 'parent' }, send)).toBeUndefined()
  expect(await failureOf(...parent, { run: 'child', user: 'Go on' }, send)).toContain('expected the reason')
})

test('a step that names no earlier run or message fails, and says so', async () => {
  expect(await failureOf({ fork: 'nobody', expect: 'allow' })).toContain('no earlier step has begun')
  expect(await failureOf({ receive: 'nothing', expect: 'allow' })).toContain('no earlier step has sent')
})
