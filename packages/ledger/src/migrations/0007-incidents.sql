-- What the incident service derives from the ledger. Times are milliseconds since the epoch. A column named as JSON
-- is text, because jsonb refuses some escapes that hostile text can hold.

-- How far the event stream has been followed. A stream that was made anew has another `stream_created`.
create table stream_cursor (
  tenant text primary key default '*',
  stream_created text not null,
  position bigint not null
);
call isolate('stream_cursor');

-- `seq` is the last entry that every projection has taken in, so none takes an entry twice.
create table run_summaries (
  tenant text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  hash text not null,
  agent text not null,
  started_at bigint not null,
  last_at bigint not null,
  allowed integer not null,
  held integer not null,
  denied integer not null,
  flagged boolean not null,
  tainted boolean not null,
  restricted boolean not null,
  closed boolean not null,
  unsealed boolean not null,
  retired boolean not null,
  primary key (tenant, run)
) with (fillfactor = 70);
create index run_summaries_by_start on run_summaries (tenant, started_at, run);
create index run_summaries_by_agent on run_summaries (tenant, agent, started_at, run);
create index run_summaries_flagged on run_summaries (tenant, started_at, run) where flagged;
create index run_summaries_unsealed on run_summaries (tenant, run) where unsealed;
create index run_summaries_kept on run_summaries (tenant, started_at) where not retired;
call isolate('run_summaries');

-- `child` descends from `parent`. Both are hashes, since a source's name can be longer than an index allows.
create table lineage (
  parent text collate "C" not null,
  tenant text collate "C" not null,
  child text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  at bigint not null,
  parent_kind text not null,
  untrusted boolean not null,
  json text not null,
  primary key (parent, tenant, child)
);
create index lineage_by_child on lineage (tenant, child, seq) where parent_kind <> 'digest';
create index lineage_untrusted on lineage (tenant, at, (parent || child)) where untrusted and parent_kind = 'source';
call isolate('lineage');

-- A `step` of 0 holds the totals of all time.
create table counters (
  tenant text collate "C" not null,
  step integer not null,
  at bigint not null,
  name text collate "C" not null,
  amount bigint not null,
  primary key (tenant, step, at, name)
) with (fillfactor = 70);
call isolate('counters');

-- One row for each cause. It is `watching`, and shown to nobody, until it has signals enough.
create table incidents (
  tenant text collate "C" not null,
  id text collate "C" not null,
  detection text not null,
  status text not null default 'watching',
  severity text not null,
  path text not null default 'direct',
  owner text,
  run text,
  agent text,
  tool text,
  signals_json text not null,
  sources_json text not null default '[]',
  due boolean not null,
  signals_answered integer not null default 0,
  auto_contained boolean not null default false,
  has_regression boolean not null default false,
  first_signal_at bigint not null,
  opened_at bigint,
  contained_at bigint,
  primary key (tenant, id)
);
create index incidents_by_opening on incidents (tenant, opened_at, id) where opened_at is not null;
create index incidents_by_status on incidents (tenant, status, opened_at, id) where opened_at is not null;
create index incidents_by_run on incidents (tenant, run, opened_at, id) where opened_at is not null;
create index incidents_due on incidents (first_signal_at) where due;
call isolate('incidents');

create table incident_notes (
  tenant text collate "C" not null,
  incident text collate "C" not null,
  id bigint generated always as identity,
  author text not null,
  at bigint not null,
  text text not null,
  primary key (tenant, incident, id)
);
call isolate('incident_notes', 'select, insert');

create table detections (
  tenant text collate "C" not null,
  name text not null,
  settings_json text not null,
  primary key (tenant, name)
);
call isolate('detections');
