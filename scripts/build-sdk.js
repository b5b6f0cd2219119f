import { copyFile, readFile, rm } from 'node:fs/promises'
import { build } from 'esbuild'
import { BUNDLING, SDK_ENTRY_POINTS } from './bundling.js'

const OUT = 'packages/sdk/dist'
/** Each takes far more room installed than bundled. The first keeps its state in a global, which a copy shares. */
const INLINED = { '@opentelemetry/api': 'LICENSE', 'lossless-json': 'LICENSE.md' }

const { dependencies, peerDependencies } = JSON.parse(await readFile('packages/sdk/package.json', 'utf8'))
await rm(OUT, { recursive: true, force: true })
const { metafile } = await build({
  ...BUNDLING,
  entryPoints: SDK_ENTRY_POINTS,
  outdir: OUT,
  packages: 'bundle',
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  mainFields: ['module', 'main'],
  conditions: ['module'],
  metafile: true,
})
for (const [name, licence] of Object.entries(INLINED))
  await copyFile(`node_modules/${name}/${licence}`, `${OUT}/LICENSE.${name.replace(/\W+/g, '-').replace(/^-/, '')}`)
await copyFile('LICENSE', `${OUT}/LICENSE`)

const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs))
const stray = bundled.find(
  (file) => file.includes('node_modules/') && !Object.keys(INLINED).some((name) => file.includes(`/${name}/`)),
)
if (stray) throw new Error(`the client imports ${stray}, which packages/sdk/package.json does not list`)
