// Builds what `npm pack` puts in a package: `cordon-fabric`, or with the argument `sdk`, `cordon-sdk`.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'

process.chdir(dirname(import.meta.dirname))
// A fresh clone has no tools yet. Standard output is left to npm, which prints the package's name there.
if (!existsSync('node_modules/esbuild')) execSync('npm run setup', { stdio: ['ignore', 2, 2] })

const isSdk = process.argv[2] === 'sdk'
await import(isSdk ? './build-sdk.js' : './build.js')
await (await import('./declarations.js')).writeDeclarations(isSdk ? 'packages/sdk/dist/types' : 'dist/types')
