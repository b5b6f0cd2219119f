import { Counter, collectDefaultMetrics, Gauge, Histogram, register } from 'prom-client'

const buckets = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5]

/** No label takes a value that a caller chooses, so the number of series is fixed and none names a tenant. */
export const METRICS = {
  hookSeconds: new Histogram({
    name: 'cordon_hook_duration_seconds',
    help: 'From taking a hook to its answer.',
    labelNames: ['hook'],
    buckets,
  }),
  verdicts: new Counter({ name: 'cordon_verdicts_total', help: 'Answers to hooks.', labelNames: ['hook', 'verdict'] }),
  refusals: new Counter({
    name: 'cordon_refusals_total',
    help: 'Denials that no ledger entry records.',
    labelNames: ['code'],
  }),
  commitSeconds: new Histogram({
    name: 'cordon_commit_duration_seconds',
    help: 'From handing an entry over to its commit.',
    buckets,
  }),
  commitRetries: new Counter({
    name: 'cordon_commit_retries_total',
    help: 'Steps that had to run again.',
    labelNames: ['cause'],
  }),
  eventsPublished: new Counter({
    name: 'cordon_events_published_total',
    help: 'Events that the relay has stored in the stream.',
  }),
  relayLag: new Gauge({
    name: 'cordon_relay_lag_seconds',
    help: 'The age of the oldest entry that the relay has yet to publish.',
  }),
}

let isCollecting = false

/** All metrics in Prometheus's text format. The process's own are collected from the first scrape on. */
export async function scrapeMetrics(): Promise<{ type: string; text: string }> {
  if (!isCollecting) collectDefaultMetrics()
  isCollecting = true
  return { type: register.contentType, text: await register.metrics() }
}
