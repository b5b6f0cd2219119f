import { loadSettings } from '@cordon/runtime'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { workloadOf } from '../src/workloads/rules.ts'

const RULE = {
  claims: { 'kubernetes.io': { namespace: 'support' } },
  tenant: 'acme',
  agent: { claim: ['kubernetes.io', 'serviceaccount', 'name'] },
}
const ISSUER = { issuer: 'https://issuer.example', audience: 'cordon', rules: [RULE] }
const load = (issuers) => loadSettings({}, { CORDON_WORKLOADS: JSON.stringify(issuers) }).workloads
const [{ rules }] = load([ISSUER])
const podOf = (namespace, name, sub = 's') => ({ sub, 'kubernetes.io': { namespace, serviceaccount: { name } } })

test('a claim names the agent as it is, or is refused', () => {
  const names = fc.oneof(fc.string(), fc.constantFrom('triage', 'a.b', '*', '>', '_platform'), fc.jsonValue())
  const property = fc.property(names, (name) => {
    const isId = typeof name === 'string' && /^[a-z\d][\w:@-]*$/i.test(name)
    if (isId) expect(workloadOf(podOf('support', name), rules)).toMatchObject({ tenant: 'acme', agent: name })
    else expect(() => workloadOf(podOf('support', name), rules)).toThrow('cannot name')
  })
  fc.assert(property, { seed: 1 })
})

test.each(['Support', 'support-2', '', undefined])('the namespace %j fits no rule', (namespace) => {
  expect(() => workloadOf(podOf(namespace, 'triage'), rules)).toThrow('no rule')
})

test('long subjects get credentials that differ, and stay the same', () => {
  const credentialOf = (end) => workloadOf(podOf('support', 'a', 'x'.repeat(2000) + end), rules).credential
  expect(new Set(['a', 'a', 'b'].map(credentialOf)).size).toBe(2)
})

test.each([
  [{ rules: [{ ...RULE, claims: { aud: 'cordon' } }] }, 'other than iss and aud'],
  [{ rules: [{ ...RULE, claims: {} }] }, 'at least one claim'],
  [{ rules: [{ ...RULE, role: 'admin' }] }, 'issuers.0.rules.0.role'],
  [{ audience: undefined }, 'issuers.0.audience'],
  [{ issuer: 'http://issuer.example' }, 'https'],
])('the setting %j is refused', (change, message) => {
  expect(() => load([{ ...ISSUER, ...change }])).toThrow(message)
})
