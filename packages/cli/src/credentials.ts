// Commands that need only keys and settings import this. All of the runtime takes several times as long to load.
export { issueConsoleLink } from '@cordon/runtime/console-links'
export { handOutKeys } from '@cordon/runtime/hand-out'
export { rotateKeys } from '@cordon/runtime/key-files'
export { createKeys, openKeys } from '@cordon/runtime/keys'
export { keysFolder, loadSettings } from '@cordon/runtime/settings'
export { issueToken } from '@cordon/runtime/tokens'
