import type { Metrics } from '@cordon/protocol'
import type { ReactNode } from 'react'
import { Bar, BarChart, CartesianGrid, Legend, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts'
import { words } from '../ui/text.tsx'

const FILLS = {
  allowed: 'var(--chart-allowed)',
  held: 'var(--chart-held)',
  denied: 'var(--chart-denied)',
  observed: 'var(--edge)',
}
const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } }
const DAY_MS = 86_400_000

interface ChartProps extends Pick<Metrics, 'series' | 'stepMs'> {
  title: string
  bars: (keyof typeof FILLS)[]
}

export function Chart({ title, series, stepMs, bars }: ChartProps): ReactNode {
  const spansDays = stepMs * series.length > 2 * DAY_MS
  const tick = (at: string): string =>
    new Date(at).toLocaleString(undefined, spansDays ? { month: 'short', day: 'numeric' } : { timeStyle: 'short' })
  return (
    <ResponsiveContainer>
      <BarChart data={series} aria-label={`${title} over time`} margin={{ top: 4, right: 8 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis dataKey="at" tickFormatter={tick} minTickGap={36} {...AXIS} />
        <YAxis allowDecimals={false} width="auto" {...AXIS} />
        <Tooltip
          cursor={{ fill: 'var(--sunken)' }}
          contentStyle={{ background: 'var(--surface)', borderColor: 'var(--line)', borderRadius: 8 }}
          itemStyle={{ color: 'var(--text)' }}
          labelFormatter={(at) => new Date(String(at)).toLocaleString()}
        />
        <Legend iconType="circle" iconSize={8} formatter={(name) => <span className="muted">{name}</span>} />
        {bars.map((name) => (
          <Bar
            key={name}
            dataKey={name}
            name={words(name)}
            stackId="calls"
            fill={FILLS[name]}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </ResponsiveContainer>
  )
}
