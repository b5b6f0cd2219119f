import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { runCli, tempFolder } from '@cordon/test/processes'

export const SECRET = 'made-up-secret-4711'

/** A home with a committed project in it. Files named `~/…` go in the home, and those in `later` are not committed. */
export function newProject(files = {}, later = {}, more = {}) {
  const placed = (given) =>
    Object.entries(given).map(([name, text]) => [name.startsWith('~/') ? name.slice(2) : `project/${name}`, text])
  const all = { '~/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n', 'src/a.txt': 'a\n', ...files }
  const home = tempFolder(Object.fromEntries([...placed(all), ...placed(later)]))
  const folder = `${home}/project`
  const env = { HOME: home, CORDON_HOME: `${home}/.cordon`, ...more }
  const git = (...args) =>
    execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH, ...env }, encoding: 'utf8' })
  git('init', '-qb', 'main')
  git(
    'add',
    '-f',
    '--',
    '.',
    ...Object.keys(later)
      .filter((name) => !name.startsWith('~/'))
      .map((name) => `:!${name}`),
  )
  git('commit', '-qm', 'Start')
  const cordon = (args, options = {}) => runCli(args, { cwd: folder, ...options, env: { ...env, ...options.env } })
  return {
    home,
    folder,
    env,
    git,
    cordon,
    sh: (script, flags = [], options = {}) => cordon(['sandbox', ...flags, '--', 'bash', '-c', script], options),
    read: (name) => (existsSync(`${folder}/${name}`) ? readFileSync(`${folder}/${name}`, 'utf8') : undefined),
  }
}
