import type { Json } from '@cordon/protocol'
import { literalOf, type Syntax } from './expression.ts'

type Scalar = string | number

/** One comparison of an argument with a literal, without which a condition is false. */
export interface Shortcut {
  argument: string
  operator: string
  literal: Scalar
}

const OPERATORS = ['_==_', '_!=_', '_>_', '_>=_', '_<_', '_<=_']

/**
 * Most rules are `args.x > 5`, or a conjunction with such a term. CEL makes `false && anything` false, errors too,
 * so one native comparison can stand in for the evaluator on nearly every call.
 */
export function shortcutsOf({ exprKind: node }: Syntax): Shortcut[] {
  if (node.case !== 'callExpr') return []
  const { function: operator, args } = node.value
  if (operator === '_&&_') return args.flatMap(shortcutsOf)
  const [argument, literal] = [argumentOf(args[0]), literalOf(args[1])]
  const fits = OPERATORS.includes(operator) && argument !== undefined && literal !== undefined
  return fits ? [{ argument, operator, literal }] : []
}

/** True only if the condition is certainly false. A missing argument or another type is left to the evaluator. */
export function rulesOut(shortcuts: Shortcut[], args: Record<string, Json>): boolean {
  for (const shortcut of shortcuts) if (fails(shortcut, args)) return true
  return false
}

function fails({ argument, operator, literal }: Shortcut, args: Record<string, Json>): boolean {
  const value = args[argument] as Scalar
  if (typeof value !== typeof literal) return false
  switch (operator) {
    case '_==_':
      return value !== literal
    case '_!=_':
      return value === literal
    case '_>_':
      return value <= literal
    case '_>=_':
      return value < literal
    case '_<_':
      return value >= literal
    default:
      return value > literal
  }
}

function argumentOf(syntax: Syntax | undefined): string | undefined {
  if (syntax?.exprKind.case !== 'selectExpr') return undefined
  const { operand, field, testOnly } = syntax.exprKind.value
  const isArgs = operand?.exprKind.case === 'identExpr' && operand.exprKind.value.name === 'args'
  return isArgs && !testOnly ? field : undefined
}
