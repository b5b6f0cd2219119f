import { execFileSync } from 'node:child_process'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'

export async function writeDeclarations(out) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json', '--outDir', out], {
    stdio: 'inherit',
  })

  // A consumer's compiler knows nothing of the workspace, so its package names become relative paths.
  for (const name of await readdir(out, { recursive: true })) {
    if (!name.endsWith('.d.ts')) continue
    const file = join(out, name)
    const toPath = (_, quote, pkg, entry = 'index') =>
      `${quote}./${relative(dirname(file), `${out}/packages/${pkg}/src/${entry}`)}.js${quote}`
    const text = (await readFile(file, 'utf8')).replace(/(['"])@cordon\/(\w+)(?:\/([\w/-]+))?\1/g, toPath)
    await writeFile(file, text.replace(/(['"])(\.[^'"\n]*)\.ts\1/g, '$1$2.js$1'))
  }
}
