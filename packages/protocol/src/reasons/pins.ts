/** Why a tool server, or one of its tools, is withheld. */
export const PIN_REASONS = {
  server_unreviewed: "The server's launch command, version or instructions are new or changed, and wait for review.",
  server_rejected: "A person has rejected the server's launch command, version or instructions.",
  tool_unreviewed: "The tool's definition is new or changed, and waits for review.",
  tool_rejected: "A person has rejected the tool's definition.",
  tool_unusable: "The tool's name or schema cannot be used.",
} as const
