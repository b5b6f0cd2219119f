import { createRequire } from 'node:module'
import { lazy } from '@cordon/inspect'

const require = createRequire(import.meta.url)

// These load on first use: many policies have no rule, schema or pattern, and many processes compile no policy.
export const cel = lazy((): typeof import('@bufbuild/cel') => require('@bufbuild/cel'))
export const celExtensions = lazy((): typeof import('@bufbuild/cel/ext') => require('@bufbuild/cel/ext'))
export const re2 = lazy((): typeof import('re2js').RE2JS => require('re2js').RE2JS)
export const ajv = lazy((): typeof import('ajv/dist/2020.js') => require('ajv/dist/2020.js'))
export const ajvFormats = lazy((): typeof import('ajv-formats') => require('ajv-formats'))
