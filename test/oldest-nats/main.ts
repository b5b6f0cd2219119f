import { debianMirror, fromDebian } from '../../packages/cli/src/nats/obtain.ts'

console.log(await fromDebian(await debianMirror(), 'trixie', process.argv[2]))
