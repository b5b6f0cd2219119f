import { execFileSync } from 'node:child_process'

/** Stories run the built command, so they must never meet a stale build. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' })
}
