export const MEMORY_REASONS = {
  memory_quarantined: 'The memory was written after untrusted content was read, and waits for a review.',
  memory_not_allowed: "The task's profile does not allow this use of memory, or a run with bound values has no user.",
} as const
