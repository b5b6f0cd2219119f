import { z } from 'zod'

export const CardField = z.object({
  name: z.string().describe('The argument, such as `to[1]`.'),
  value: z.string().describe('On one line, with secrets masked and controls escaped. Show it as plain text.'),
  role: z.string().optional().describe('Absent if no contract describes the argument.'),
  omitted: z.number().optional().describe('How many characters of a long text are not shown.'),
  outside: z.boolean().optional().describe('The value came, or may have come, from outside content.'),
  source: z.string().optional().describe('The `sourceRef` of that content.'),
})
export type CardField = z.infer<typeof CardField>

export const CardCall = z.object({
  tool: z.string(),
  action: z.string().describe("In plain words, from the tool's contract."),
  fields: z.array(CardField),
  leaving: z.array(z.string()).describe('The private sources whose content the call may carry away.'),
  warnings: z.array(z.string()).describe('Fixed sentences.'),
})
export type CardCall = z.infer<typeof CardCall>

export const Card = z.object({
  id: z.string().describe('Send it to `CONFIRM`.'),
  text: z.string().describe('The card, safe to show as plain text or as Markdown. Keep it from the model.'),
  calls: z.array(CardCall).describe("The same as data, for the host's own interface."),
  code: z.string().optional().describe('Where the answer is typed into a chat, only this code is a yes.'),
  expiresAt: z.string(),
})
export type Card = z.infer<typeof Card>
