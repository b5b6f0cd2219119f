/** Of messages between agents. */
export const A2A_REASONS = {
  envelope_invalid: 'The envelope is unsigned or altered, or its key is not trusted here.',
  envelope_misaddressed: 'The envelope was made for another agent, tenant or fabric.',
  envelope_unexpected: 'The envelope has another sender, task or contract than the receiver expects.',
  envelope_expired: 'The envelope has expired.',
  envelope_replayed: 'The envelope has been received before.',
  message_misfit: 'The message does not meet the contract that it names.',
  agent_not_allowed: 'This task may not exchange messages with that agent.',
  peer_data_class: 'The run has read private data, and this peer may get only public data.',
  turn_limit: 'The task has sent as many messages as it may.',
  delegation_depth: 'The task may not be handed on any further.',
  delegation_expired: 'The time for this delegated task has run out.',
} as const
