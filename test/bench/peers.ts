import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'

const FOLDER = resolve('test/bench/peers')

/** Loads a peer's package. The peers are installed on first use, so that nobody else has to download them. */
export function peers(): NodeJS.Require {
  if (!existsSync(`${FOLDER}/node_modules`)) {
    execFileSync('npm', ['install', '--no-package-lock', '--ignore-scripts'], { cwd: FOLDER, stdio: ['ignore', 2, 2] })
  }
  return createRequire(`${FOLDER}/`)
}
