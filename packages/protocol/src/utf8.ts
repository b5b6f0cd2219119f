import { CordonError } from './errors.ts'

/** The text of a file that people write. Bytes of another encoding are an error, since a guess could change a rule. */
export function decodeUtf8(bytes: Uint8Array, file: string, code: CordonError['code']): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new CordonError(code, `${file} is not UTF-8 text; save it with the encoding UTF-8`, { cause })
  }
}
