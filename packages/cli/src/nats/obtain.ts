import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { CordonError } from '@cordon/protocol'
import { isSupportedNats } from '@cordon/runtime'

const run = promisify(execFile)

export interface Release {
  url: string
  /** The SHA-256 of the archive. */
  sum: string
}

/** A place to get one line of releases from, such as 2.15. */
export interface Source {
  name: string
  line: string
  /** Fetches into an empty folder, and gives the program's path. */
  fetch(work: string): Promise<string>
}

const LINE = '2.15'
const VERSION = `v${LINE}.0`
const SUMS: Record<string, string> = {
  'linux-amd64': '5d2c51caca950333aba84911df7d377f826f3a59ec36061c6539105084f65c92',
  'linux-arm64': 'cdc208f5a3f42963a52b6ab06ef65626bb870315dc936e26ba571780c6351112',
  'darwin-arm64': 'e1c4e22d70bd44abfa0bcb3c16f7cf0c66f648c2e728c58924e8a1ce88913cc8',
  'darwin-amd64': '5bd8b59ca5bf93fab3da2c5843cf564cd6e2e291e22ae3b861746e7ebe259b95',
}
const DEBIAN_KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg'
const BY_HAND = 'install nats-server 2.10 or later by hand, and put it on PATH or in CORDON_NATS_SERVER'

/** The `nats-server` to run: the one that is set, one on `PATH`, one fetched before, or else a new download. */
export async function obtainNats(setting: string | undefined): Promise<string> {
  if (setting) {
    if (await isUsable(setting)) return setting
    throw new CordonError('invalid_setting', `CORDON_NATS_SERVER: ${setting} is not nats-server 2.10 or later`)
  }
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'cordon')
  const cached = join(cache, 'nats-server')
  for (const program of ['nats-server', cached]) if (await isUsable(program)) return program

  console.error(`Downloading nats-server to ${cache} (this happens once)`)
  await download(await sources(), cached)
  return cached
}

/** A suite drops old versions, so Debian's are pinned to a line. The stable suite is the last resort. */
async function sources(): Promise<Source[]> {
  const makers: Source = { name: "the makers' release", line: LINE, fetch: (work) => fromRelease(release(), work) }
  const mirror = await debianMirror()
  if (!mirror) return [makers]
  const debian = (suite: string, line: string): Source => ({
    name: `Debian ${suite}`,
    line,
    fetch: (work) => fromDebian({ mirror, suite, line }, work),
  })
  return [debian('forky', LINE), makers, debian('trixie', '2.10')]
}

/** Keeps at `target` the first program that runs on this machine and is of its source's line. */
export async function download(sources: Source[], target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true })
  const problems: string[] = []
  for (const { name, line, fetch } of sources) {
    // Each start downloads to a folder of its own, so that several at once cannot meet half a file.
    const work = await mkdtemp(join(dirname(target), 'download-'))
    try {
      const program = await fetch(work)
      const version = await versionOf(program)
      if (!version?.startsWith(`${line}.`))
        throw new Error(version ? `it is version ${version}, not ${line}` : 'it does not run on this machine')
      if (problems.length > 0) console.error(`Using ${version} from ${name} (${problems.join('; ')})`)
      return await rename(program, target)
    } catch (cause) {
      problems.push(`${name}: ${(cause as Error).message.trim().split('\n').at(-1)}`)
    } finally {
      await rm(work, { recursive: true, force: true })
    }
  }
  throw new CordonError('unavailable', `cannot download nats-server (${problems.join('; ')}); ${BY_HAND}`)
}

async function versionOf(program: string): Promise<string | undefined> {
  const { stdout } = await run(program, ['--version']).catch(() => ({ stdout: '' }))
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0]
}

async function isUsable(program: string): Promise<boolean> {
  const version = await versionOf(program)
  return version !== undefined && isSupportedNats(version)
}

/** The mirror that this machine gets Debian from, if it runs Debian. */
export async function debianMirror(): Promise<string | undefined> {
  const listing = ['indextargets', '--no-release-info', '--format', '$(REPO_URI)']
  const { stdout } = await run('apt-get', listing).catch(() => ({ stdout: '' }))
  return stdout.split('\n').find((uri) => /\/debian\/?$/.test(uri))
}

/** Fetches a suite's package with apt, which checks its signature. The state is private, so this needs no root. */
export async function fromDebian(
  { mirror, suite, line }: { mirror: string; suite: string; line: string },
  work: string,
): Promise<string> {
  for (const folder of ['lists/partial', 'cache', 'parts']) await mkdir(join(work, folder), { recursive: true })
  await writeFile(
    join(work, 'sources.list'),
    `deb [signed-by=${DEBIAN_KEYRING} target=Packages] ${mirror} ${suite} main\n`,
  )
  const places = {
    'Etc::SourceList': 'sources.list',
    'Etc::SourceParts': 'parts',
    'State::Lists': 'lists',
    Cache: 'cache',
  }
  const options = Object.entries(places).flatMap(([name, path]) => ['-o', `Dir::${name}=${join(work, path)}`])
  await run('apt-get', [...options, '-qq', 'update'], { cwd: work })
  await run('apt-get', [...options, '-qq', 'download', `nats-server=${line}.*`], { cwd: work })
  const archive = (await readdir(work)).find((name) => name.endsWith('.deb')) as string
  await run('dpkg-deb', ['-x', archive, 'unpacked'], { cwd: work })
  return findProgram(join(work, 'unpacked'))
}

/** Fetches the makers' archive, and refuses one whose sum differs. */
export async function fromRelease({ url, sum }: Release, work: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(300_000) })
  if (!response.ok) throw new Error(`${url} answered ${response.status}`)
  const archive = Buffer.from(await response.arrayBuffer())
  if (createHash('sha256').update(archive).digest('hex') !== sum) throw new Error(`${url} has the wrong SHA-256`)
  await writeFile(join(work, 'release.tar.gz'), archive)
  await run('tar', ['-xzf', 'release.tar.gz'], { cwd: work })
  return findProgram(work)
}

function release(): Release {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const sum = SUMS[platform]
  if (!sum) throw new Error(`no release is pinned for ${platform}`)
  return {
    url: `https://github.com/nats-io/nats-server/releases/download/${VERSION}/nats-server-${VERSION}-${platform}.tar.gz`,
    sum,
  }
}

async function findProgram(folder: string): Promise<string> {
  const found = (await readdir(folder, { recursive: true, withFileTypes: true })).find(
    (one) => one.isFile() && one.name === 'nats-server',
  )
  if (!found) throw new Error('the archive holds no nats-server')
  return join(found.parentPath, found.name)
}
