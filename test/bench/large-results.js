import { connect } from '../../dist/index.js'

// A tenant whose agents each read 4 MB at the same moment.
const cordon = connect({ deadlineMs: 120_000 })
const result = 'The order was shipped on time, and the refund is now complete. '.repeat(65_536)
const read = async () => (await cordon.start('Read the ticket.')).call({ tool: 'read_ticket', args: {} }, () => result)
await Promise.all(Array.from({ length: 8 }, read))
await cordon.close()
