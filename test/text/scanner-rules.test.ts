import { maskText } from '@cordon/inspect'
import { lintSource } from '@secretlint/core'
import { creator, rules } from '@secretlint/secretlint-rule-preset-recommend'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const ALPHABETS = { a: '[A-Za-z0-9]', h: '[a-f0-9]', l: '[A-Za-z]', u: '[A-Z0-9]', d: '[0-9]' }

/** By Secretlint's rule, the shapes of what it finds. `<a40>` is forty random characters of the alphabet `a`. */
const SHAPES = {
  aws: ['AWS_SECRET_ACCESS_KEY=<a40>'],
  privatekey: ['-----BEGIN RSA PRIVATE KEY-----\nMI<a62>\n<a64>\n-----END RSA PRIVATE KEY-----'],
  npm: ['npm_<a36>', '//registry.example/:_authToken=<h8>-<h4>-<h4>-<h4>-<h12>'],
  basicauth: ['https://svc:<a16>@api.acme.io'],
  slack: ['xoxb-<d12>-<d12>-<a24>', 'xoxo-<d12>-<a24>', 'https://hooks.slack.com/services/T<u10>/B<u10>/<a24>'],
  sendgrid: ['SG.<a22>.<a43>'],
  shopify: ['shpat_<h32>', 'shpss_<a38>'],
  stripe: ['sk_live_<a24>', 'rk_test_<a99>'],
  github: ['ghp_<a36>', 'github_pat_<a22>_<a59>', 'ghs_<d7>_<a36>.<a80>.<a43>'],
  gitlab: ['glpat-<a20>'],
  grafana: ['glc_<a60>', 'glsa_<a32>_<h8>'],
  openai: ['sk-<a20>T3BlbkFJ<a20>', 'sk-proj-<a74>T3BlbkFJ<a74>'],
  anthropic: ['sk-ant-api03-<a93>AA'],
  groq: ['gsk_<a52>'],
  huggingface: ['hf_<l34>'],
  linear: ['lin_api_<a40>'],
  notion: ['ntn_<d11><a35>'],
  '1password': [`ops_${btoa(JSON.stringify({ signInAddress: 'acme.example', secretKey: 'A3-Q7'.repeat(13) }))}`],
  'database-connection-string': ['mongodb+srv://svc:<a16>@db.acme.io/shop', 'postgres://svc:<a16>@db.acme.io/shop'],
  'hashicorp-vault': ['hvs.<a95>', 'hvb.<a140>', 'hvr.<a95>'],
  vercel: ['vcp_<a24>'],
  databricks: ['dapi<h32>'],
  docker: ['dckr_pat_<a27>'],
  figma: ['figd_<a40>'],
  cloudflare: ['cfut_<a40><h8>'],
  tailscale: ['tskey-auth-<a12>-<a32>'],
}
/** One reads key files from disk, whose private keys have a rule of their own. The other reads Secretlint's comments. */
const NOT_FORMATS = ['gcp', 'filter-comments']

const nameOf = (id) => id.replace('@secretlint/secretlint-rule-', '')

test('every rule of Secretlint is compared', () => {
  expect(rules.map(({ meta }) => nameOf(meta.id)).sort()).toEqual([...Object.keys(SHAPES), ...NOT_FORMATS].sort())
})

async function rulesThatFind(content) {
  const config = { rules: [{ id: creator.meta.id, rule: creator }] }
  const { messages } = await lintSource({
    source: { filePath: '.npmrc', content, contentType: 'text' },
    options: { config },
  })
  return messages.map(({ ruleId }) => nameOf(ruleId))
}

test.each(Object.entries(SHAPES))('what its rule %s finds is masked whole', async (rule, shapes) => {
  for (const shape of shapes)
    for (let seed = 1; seed <= 5; seed++) {
      const parts = []
      const text = shape.replace(/<(\w)(\d+)>/g, (_, alphabet, length) => {
        const random = fc.noBias(fc.stringMatching(new RegExp(`^${ALPHABETS[alphabet]}{${length}}$`)))
        return parts[parts.push(fc.sample(random, { seed: seed * 10 + parts.length, numRuns: 1 })[0]) - 1]
      })
      expect(await rulesThatFind(text), text).toContain(rule)
      const masked = maskText(text).text
      expect(masked).toContain('[cordon:masked:')
      expect(parts.filter((part) => masked.includes(part.slice(-6)))).toEqual([])
    }
})
