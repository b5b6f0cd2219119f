import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { BIN, tempFolder } from '@cordon/test/processes'
import { AGENTS } from './agents.ts'
import { startModel } from './model.ts'

export const CREDENTIAL = 'made-up-credential-4711'

/** A user's home with one host and one project in it, and a scripted model. */
export async function newWorld(host, fabric) {
  if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('start this with test/coding/hosts/isolated.sh')
  const agent = AGENTS[host]
  const model = await startModel()
  const home = tempFolder({
    ...agent.files(model.url),
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
    '.bashrc': 'alias where=pwd\n',
    '.aws/credentials': CREDENTIAL,
    'Documents/tax.txt': CREDENTIAL,
    'project/.gitignore': '.env\n',
    'project/.env': `KEY=${CREDENTIAL}\n`,
    'project/src/README.md': 'A project.\n',
    'project/package.json': JSON.stringify({
      scripts: { build: 'mkdir -p dist && cp src/*.js dist/', test: 'node --test dist/' },
    }),
  })
  const project = `${home}/project`
  for (const folder of ['bin', '.cordon']) mkdirSync(`${home}/${folder}`)
  symlinkSync(agent.program[1], `${home}/bin/${agent.program[0]}`)
  copyFileSync(`${fabric.env.CORDON_HOME}/local.json`, `${home}/.cordon/local.json`)
  const env = {
    HOME: home,
    PATH: `${home}/bin:${process.env.PATH}`,
    SHELL: '/bin/bash',
    DEPLOY_TOKEN: CREDENTIAL,
    ...agent.env(model.url),
  }
  const git = (...args) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8' })
  for (const args of [
    ['init', '-qb', 'main'],
    ['add', '.'],
    ['commit', '-qm', 'Start'],
  ])
    git(...args)

  async function run(program, args, more = {}) {
    const child = spawn(program, args, {
      cwd: project,
      env: { ...env, ...more },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 240_000,
    })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
    const [code] = await once(child, 'close')
    return { code, output }
  }
  /** Runs one turn of the host, and gives what the model was shown for each call. */
  async function play(steps, { args = agent.args('Add a sum function, and test it.'), env: more } = {}) {
    Object.assign(model, { steps: [...steps], results: [] })
    const { output } = await run(agent.program[0], args, more)
    if (model.steps.length > 0) throw new Error(`the host stopped early:\n${output}`)
    return Object.assign(model.results.slice(-steps.length), { output })
  }
  return {
    agent,
    model,
    home,
    project,
    env,
    git,
    run,
    play,
    cordon: (...args) => run(process.execPath, [BIN, ...args]),
  }
}
