import { loadSettings } from '@cordon/runtime'
import { expect, test } from 'vitest'
import { personOf } from '../src/oidc/access.ts'
import { Provider } from '../src/oidc/provider.ts'

const RULES = JSON.stringify([{ claims: { groups: 'security' }, tenant: 'acme', role: 'admin' }], null, 2)
const admits = (wanted, claims) => {
  try {
    return Boolean(personOf({ sub: 'u1', ...claims }, [{ claims: wanted, tenant: 'acme', role: 'admin' }], 'sub'))
  } catch (error) {
    expect(error.code).toBe('forbidden')
    return false
  }
}

test.each([
  [{ groups: 'a' }, { groups: ['b', 'a'] }, true],
  [{ groups: 'a' }, { groups: 'a' }, true],
  [{ groups: 'a' }, { groups: ['ab', 'A'] }, false],
  [{ groups: 'a', org: 'x' }, { groups: ['a'], org: 'y' }, false],
  [{ groups: ['a', 'b'] }, { groups: ['a'] }, false],
  [{ groups: ['a', 'b'] }, { groups: ['b', 'c', 'a'] }, true],
  [{ realm_access: { roles: 'a' } }, { realm_access: { roles: ['a'] } }, true],
  [{ groups: [] }, { groups: ['a'] }, false],
  [{ groups: {} }, { groups: { a: 1 } }, false],
  [{ groups: null }, {}, false],
  [{ email: 'a@acme.example' }, { email: 'a@acme.example', email_verified: true }, true],
  [{ email: 'a@acme.example' }, { email: 'a@acme.example' }, false],
])('the rule %j and the claims %j: %s', (wanted, claims, expected) => {
  expect(admits(wanted, claims)).toBe(expected)
})

test('the first rule that fits counts, and a person needs a verified name', () => {
  const rules = ['analyst', 'admin'].map((role) => ({ claims: { org: 'x' }, tenant: 'acme', role }))
  const claims = { sub: 'u1', org: 'x', email: 'a@acme.example' }
  expect(personOf({ ...claims, email_verified: true }, rules, 'email')).toEqual({
    tenant: 'acme',
    role: 'analyst',
    subject: 'a@acme.example',
    credential: 'oidc:u1',
  })
  expect(() => personOf(claims, rules, 'email')).toThrow(/verified "email"/)
})

test('rules are read as people save them', () => {
  const rulesOf = (text) => loadSettings({}, { CORDON_OIDC_RULES: text }).oidcRules
  expect(rulesOf(`\ufeff${RULES.replaceAll('\n', '\r\n')}\r\n\r\n`)).toEqual(JSON.parse(RULES))
})

test.each([
  [{ CORDON_OIDC_RULES: RULES.replace('admin', 'runtime') }, /CORDON_OIDC_RULES: rules.0.role: must be approver/],
  [{ CORDON_OIDC_RULES: '[{"claims":{},"tenant":"acme","role":"admin"}]' }, /at least one claim/],
  [{ CORDON_OIDC_RULES: 'security=admin' }, /CORDON_OIDC_RULES: /],
  [{ CORDON_OIDC_RULES: '' }, /CORDON_OIDC_RULES must say/],
  [{ CORDON_OIDC_ISSUER: 'http://id.acme.example' }, /must be an https URL/],
  [{ CORDON_OIDC_AUDIENCE: 'console' }, /must differ from the client id/],
  [{ CORDON_PUBLIC_URL: '' }, /CORDON_PUBLIC_URL must say/],
])('the settings %j are refused', (change, message) => {
  const env = {
    CORDON_OIDC_ISSUER: 'https://id.acme.example',
    CORDON_OIDC_CLIENT_ID: 'console',
    CORDON_OIDC_RULES: RULES,
    CORDON_PUBLIC_URL: 'https://cordon.acme.example',
  }
  expect(() => new Provider({ settings: loadSettings({}, { ...env, ...change }) })).toThrow(message)
})
