// Loaded on first use. Importing the whole package that way would bring all of its readers into the client.
export { compileSecrets, maskJson } from '@cordon/inspect'
