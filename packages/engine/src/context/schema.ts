import { DataClass, Name } from '@cordon/protocol'
import { z } from 'zod'

const Provider = z.strictObject({
  data: DataClass.default('INTERNAL').describe('The most closed class of data that it may get.'),
  region: Name.optional().describe('Where it processes data.'),
  personalData: z.enum(['keep', 'mask']).default('keep').describe('`mask` also leaves out images and PDF files.'),
})
export type Provider = z.infer<typeof Provider>

/** Stands for every provider while the policy lists none. */
export const ANY_PROVIDER: Provider = Provider.parse({})

export const Providers = z
  .record(Name, Provider)
  .default({})
  .describe('The model providers that `PRE_MODEL` allows. With none listed, any may get all but `RESTRICTED` data.')

export const Residency = z
  .partialRecord(DataClass, z.array(Name))
  .default({})
  .describe('The regions whose providers may get a class of data, or a more closed one.')

export const ContextProfile = z
  .strictObject({
    providers: z.array(Name).optional().describe('The providers that the task may use. By default, all.'),
    slices: z.array(Name).default(['*']).describe('The slices of data that the model sees. `*` is any characters.'),
    maxCharacters: z.int().positive().optional().describe('The size budget of one request to the model.'),
    readerBits: z.number().min(0).default(0).describe('What quarantined readers may tell a run, forks included.'),
  })
  .prefault({})
  .describe('What the model of this task may see.')
