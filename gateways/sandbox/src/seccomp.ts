import { CordonError } from '@cordon/protocol/errors'

/** From the kernel's `audit.h` and its tables of system calls. `keys` are add_key, request_key and keyctl. */
const ARCHITECTURES: Record<string, { id: number; ioctl: number; socket: number; keys: number[] }> = {
  x64: { id: 0xc000003e, ioctl: 16, socket: 41, keys: [248, 249, 250] },
  arm64: { id: 0xc00000b7, ioctl: 29, socket: 198, keys: [217, 218, 219] },
}
const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06]
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24]
const [ALLOW, REFUSE] = [0x7fff0000, 0x00050001]
const [TIOCSTI, TIOCLINUX, AF_VSOCK, IO_URING_SETUP, X32] = [0x5412, 0x541c, 40, 425, 0x40000000]

/** Its code, its constant, and how many instructions to skip if its test fails. */
type Instruction = [number, number, number?]

/**
 * Closes the ways out that no namespace covers: typing into the user's terminal, the kernel's keyrings, and a virtual
 * machine's sockets to its host, which io_uring could open too.
 */
export function seccompFilter(): Buffer {
  const system = ARCHITECTURES[process.arch]
  if (!system) throw new CordonError('invalid_setting', `there is no sandbox for ${process.arch}`)
  const refuseEach = (values: number[]): Instruction[] =>
    values.flatMap((value): Instruction[] => [
      [IF_EQUAL, value, 1],
      [RETURN, REFUSE],
    ])
  const refuseWith = (call: number, argument: number, values: number[]): Instruction[] => [
    [IF_EQUAL, call, 2 * values.length + 2],
    [LOAD, argument],
    ...refuseEach(values),
    [RETURN, ALLOW],
  ]
  const native: Instruction[] = [
    [LOAD, NUMBER],
    [IF_AT_LEAST, X32, 1],
    [RETURN, REFUSE],
    ...refuseEach([...system.keys, IO_URING_SETUP]),
    ...refuseWith(system.ioctl, SECOND_ARGUMENT, [TIOCSTI, TIOCLINUX]),
    ...refuseWith(system.socket, FIRST_ARGUMENT, [AF_VSOCK]),
    [RETURN, ALLOW],
  ]
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, system.id, native.length],
    ...native,
    [RETURN, REFUSE],
  ]
  const bytes = Buffer.alloc(8 * program.length)
  for (const [at, [code, constant, skip = 0]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * at)
    bytes.writeUInt8(skip, 8 * at + 3)
    bytes.writeUInt32LE(constant, 8 * at + 4)
  }
  return bytes
}
