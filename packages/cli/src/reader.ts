import { type ConsentReader, configuredReader } from '@cordon/sdk/consent'

/** The model reader of the environment. A failure only makes calls ask, so the first one is reported. */
export function commandReader(): ConsentReader | undefined {
  const reader = configuredReader()
  let hasFailed = false
  const report = (error: Error): never => {
    if (!hasFailed) console.error(`cordon: the model reader failed, so calls that need it ask: ${error.message}`)
    hasFailed = true
    throw error
  }
  return reader && ((messages, signal): Promise<string> => reader(messages, signal).catch(report))
}
