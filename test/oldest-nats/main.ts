import { debianMirror, fromDebian } from '../../packages/cli/src/nats/obtain.ts'

console.log(await fromDebian({ mirror: await debianMirror(), suite: 'trixie', line: '2.10' }, process.argv[2]))
