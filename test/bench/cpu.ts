import { existsSync, readdirSync, readFileSync } from 'node:fs'

/** Linux counts CPU time in hundredths of a second. */
const MICROSECONDS_PER_TICK = 10_000

export const canReadCpu = existsSync('/proc/self/stat')

/** The fields of a process's status that follow its name, or none if it has just ended. */
function statusOf(pid: number | string): number[] {
  try {
    return (readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1) as string).split(' ').map(Number)
  } catch {
    return []
  }
}

const ticksOf = (status: number[]): number => status.slice(11, 15).reduce((sum, ticks) => sum + ticks, 0)

/** The microseconds of CPU that a process has used, with those of its children, living or ended. */
export function familyCpu(pid: number): number {
  const pids = canReadCpu ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : []
  const family = [statusOf(pid), ...pids.map(statusOf).filter(([, parent]) => parent === pid)]
  return MICROSECONDS_PER_TICK * family.reduce((sum, status) => sum + ticksOf(status), 0)
}

/** The microseconds of CPU that this process has used. */
export function ownCpu(): number {
  const { user, system } = process.cpuUsage()
  return user + system
}
