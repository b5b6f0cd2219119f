import { z } from 'zod'
import { Name } from '../fields.ts'
import { LIMITS } from '../limits.ts'

/** The input fields of a list. */
export const PAGING = {
  after: Name.optional().describe('The `next` of the page before.'),
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.pageItems).default(50).describe('The most items in a page.'),
}

export interface Page<Item> {
  items: Item[]
  next?: string | undefined
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.string().optional().describe('Absent on the last page.') })
}
