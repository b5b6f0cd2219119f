import { hash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const sha256 = (text: string): string => hash('sha256', text)

/** Each of `texts` that some file under `folder` holds, with that file. */
export function foundOnDisk(folder: string, texts: string[]): string[] {
  return readdirSync(folder, { recursive: true }).flatMap((name) => {
    const file = join(folder, String(name))
    const bytes = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : Buffer.alloc(0)
    return texts.filter((text) => bytes.includes(text)).map((text) => `${text} in ${name}`)
  })
}
