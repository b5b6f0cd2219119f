import { copyFile, readFile, rm } from 'node:fs/promises'
import { build } from 'esbuild'
import { BUNDLING, SDK_ENTRY_POINTS } from './bundling.js'

const OUT = 'packages/sdk/dist'
/** Two megabytes installed, for one function. It keeps its state in a global, so a copy sees the application's spans. */
const INLINED = '@opentelemetry/api'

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
await copyFile(`node_modules/${INLINED}/LICENSE`, `${OUT}/LICENSE.opentelemetry`)
await copyFile('LICENSE', `${OUT}/LICENSE`)

const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs))
const stray = bundled.find((file) => file.includes('node_modules/') && !file.includes(`/${INLINED}/`))
if (stray) throw new Error(`the client imports ${stray}, which packages/sdk/package.json does not list`)
