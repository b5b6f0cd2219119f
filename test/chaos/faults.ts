import type { Part } from '@cordon/test/processes'
import type { Link } from './proxy.ts'
import type { Random } from './random.ts'
import { type Rig, SERVICES } from './rig.ts'

export interface Fault {
  name: string
  /** Returns what ends the fault. That is only what a supervisor or a network would do. */
  begin(): Promise<() => unknown>
}

const LAG_MS = 150

/**
 * The faults of a run. The first come one from each group, so that a short run meets every sort, and all others come
 * before any is repeated.
 */
export function planFaults(rig: Rig, random: Random, count: number): Fault[] {
  const groups = groupsOf(rig)
  const first = groups.map((group) => random.pick(group))
  const plan = [...random.shuffle(first), ...random.shuffle(groups.flat().filter((fault) => !first.includes(fault)))]
  while (plan.length < count) plan.push(...random.shuffle(groups.flat()))
  return plan.slice(0, count)
}

function groupsOf(rig: Rig): Fault[][] {
  const { nodes, databaseLink } = rig
  const ofServices = (make: typeof kill): Fault[] => SERVICES.map((name) => make(name, rig.part(name)))
  // Each of Postgres's processes leads a process group of its own, so no one signal reaches them all.
  const backends = async (): Promise<number[]> =>
    (await rig.sql('select pid from pg_stat_activity')).map((row) => row.pid)
  const routes = nodes.map((node) => node.routes)
  const clients = nodes.map((node) => node.clients)
  return [
    ofServices(kill),
    ofServices(pause),
    ofServices(restart),
    nodes.flatMap(({ part }, n) => [kill, pause, restart].map((make) => make(`NATS node ${n}`, part))),
    [
      kill('Postgres', rig.postgres, backends),
      pause('Postgres', rig.postgres, backends),
      stop('restart Postgres', rig.postgres, 'SIGINT'),
    ],
    [
      cut('Postgres', [databaseLink]),
      cut('all NATS clients', clients),
      cut('the routes between NATS nodes', routes),
      ...clients.map((link, n) => cut(`the clients of NATS node ${n}`, [link])),
    ],
    [meddle(rig, 'duplicate')],
    [meddle(rig, 'delay'), lag('Postgres', [databaseLink]), lag('the routes between NATS nodes', routes)],
  ]
}

type Children = () => Promise<number[]>
const childless: Children = async () => []

function signal(pids: (number | undefined)[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid as number, name)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
    }
  }
}

function kill(name: string, part: Part, children = childless): Fault {
  return {
    name: `kill ${name}`,
    async begin() {
      const pids = await children()
      const killed = part.kill()
      signal(pids, 'SIGKILL')
      await killed
      return () => part.start()
    },
  }
}

function pause(name: string, part: Part, children = childless): Fault {
  return {
    name: `pause ${name}`,
    async begin() {
      const pids = [part.pid, ...(await children())]
      signal(pids, 'SIGSTOP')
      return () => signal(pids, 'SIGCONT')
    },
  }
}

function restart(name: string, part: Part): Fault {
  return stop(`restart ${name}`, part, 'SIGTERM')
}

function stop(name: string, part: Part, how: NodeJS.Signals): Fault {
  return { name, begin: () => part.stop(how).then(() => () => part.start()) }
}

function cut(name: string, links: Link[]): Fault {
  return onLinks(`cut ${name}`, links, (link) => link.cut())
}

function lag(name: string, links: Link[]): Fault {
  return onLinks(`slow ${name}`, links, (link) => link.lag(LAG_MS))
}

function onLinks(name: string, links: Link[], harm: (link: Link) => void): Fault {
  return {
    name,
    async begin() {
      links.forEach(harm)
      return () => links.map((link) => link.mend())
    },
  }
}

function meddle({ meddler }: Rig, mode: 'duplicate' | 'delay'): Fault {
  return {
    name: `${mode} messages`,
    async begin() {
      meddler.mode = mode
      return () => Object.assign(meddler, { mode: undefined })
    },
  }
}
