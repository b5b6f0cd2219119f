import { execFile, execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname, join, matchesGlob, posix } from 'node:path'
import { promisify } from 'node:util'
import { tempFolder } from '@cordon/test/processes'

export const NODE_24 = dirname(process.env.CORDON_TEST_NODE24 ?? process.execPath)

export interface Image {
  /** The files that the Dockerfile adds to its base image. */
  root: string
  env: Record<string, string>
  entrypoint: string[]
  user: string
}

/**
 * Does what the Dockerfile says, with a folder for each stage. This machine stands in for the base image, so what
 * apt would install is taken to be here.
 */
export async function buildImage(): Promise<Image> {
  const stages = { context: buildContext() }
  const image = { root: '', env: {}, entrypoint: [], user: 'root' }
  let workdir = '/'
  const at = (path) => join(image.root, posix.resolve(workdir, path))
  const instructions = {
    FROM([, , name]) {
      image.root = stages[name] = tempFolder()
    },
    WORKDIR([path]) {
      workdir = path
      mkdirSync(at('.'), { recursive: true })
    },
    COPY(words) {
      const [, from = 'context'] = /^--from=(\w+)/.exec(words[0]) ?? []
      const [target, ...sources] = words.filter((word) => !word.startsWith('--')).reverse()
      for (const source of sources) {
        const to = at(target.endsWith('/') ? target + posix.basename(source) : target)
        mkdirSync(dirname(to), { recursive: true })
        execFileSync('cp', ['-alT', join(stages[from], source), to])
      }
    },
    async RUN(words) {
      if (words[0] === 'apt-get') return
      // Here the sandbox's user is whoever owns the files.
      const command = words.join(' ').replace('-o 1000 -g 1000', '')
      const env = { ...process.env, NODE_ENV: undefined, PATH: `${NODE_24}:${process.env.PATH}` }
      await promisify(execFile)('sh', ['-c', command], { cwd: at('.'), env })
    },
    ENV: (words) => Object.assign(image.env, Object.fromEntries(words.map((word) => word.split('=')))),
    USER: ([user]) => Object.assign(image, { user }),
    ENTRYPOINT: (words) => Object.assign(image, { entrypoint: JSON.parse(words.join(' ')) }),
    CMD() {},
  }
  for (const [name, ...words] of linesOf('infra/Dockerfile').map((line) => line.split(' ')))
    await instructions[name](words)
  return image
}

/** The checkout's files that the ignore file lets through. */
function buildContext(): string {
  const [folder, rules] = [tempFolder(), linesOf('infra/Dockerfile.dockerignore')]
  const covers = (rule, file) => [rule, `${rule}/**`].some((glob) => matchesGlob(file, glob.replace('!', '')))
  const files = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], { encoding: 'utf8' }).split('\n')
  for (const file of files.filter(existsSync))
    if (rules.findLast((rule) => covers(rule, file))?.startsWith('!')) cpSync(file, join(folder, file))
  return folder
}

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
}
