-- Roles belong to the cluster, so another database, or a racing migration, may have made this one.
do $$ begin
  if to_regrole('cordon_service') is null then create role cordon_service nologin; end if;
exception when duplicate_object or unique_violation then null;
end $$;
do $$ begin
  if not (select rolsuper from pg_roles where rolname = current_user) then grant cordon_service to current_user; end if;
end $$;
grant select on migrations to public;

-- Shows a table's rows only to the tenant named in `cordon.tenant`. No tenant can be called `*`, which sees all.
create procedure isolate(target regclass, rights text default 'select, insert, update, delete')
language plpgsql as $$ begin
  execute format('alter table %s enable row level security', target);
  execute format($p$create policy tenant on %s using ((select current_setting('cordon.tenant', true)) in (tenant, '*'))$p$, target);
  execute format('grant %s on %s to cordon_service', rights, target);
end $$;

create table tenants (
  tenant text collate "C" primary key,
  control_version bigint not null
);
call isolate('tenants', 'select, insert, update');

-- The head of each chain. It outlives the entries, so that a run whose log has gone is not taken for a new one.
-- No index covers a column that an append changes, which keeps those updates on one page.
create table runs (
  tenant text collate "C" not null,
  run text collate "C" not null,
  agent text not null,
  started_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  seq integer not null,
  prev text not null,
  hash text not null,
  primary key (tenant, run)
) with (fillfactor = 70);
-- Without `run`: a plan made while the table was small would take this for the key, and read all of a tenant's runs.
create index runs_by_start on runs (tenant, started_at);
call isolate('runs', 'select, insert, update');

-- `body` is the very text that was hashed. It is not jsonb, which would reorder it and refuse some escapes.
create table entries (
  tenant text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  hash text not null,
  body text not null,
  primary key (tenant, run, seq)
);
call isolate('entries', 'select, insert');

create table evidence (
  tenant text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  at timestamptz not null default now(),
  body text,
  -- The encrypted answer, kept only for a hook that may be retried.
  answer text,
  primary key (tenant, run, seq)
);
create index evidence_by_age on evidence using brin (at);
call isolate('evidence', 'select, insert, delete');

-- The default method takes 20 ms for a megabyte. PGlite has no other.
do $$ begin
  alter table entries alter body set compression lz4;
  alter table evidence alter body set compression lz4;
exception when feature_not_supported then null;
end $$;

create table snapshots (
  tenant text collate "C" not null,
  run text collate "C" not null,
  format text not null,
  seq integer not null,
  hash text not null,
  -- In base64. The driver would fetch bytea as hex, which is half as long again.
  state text not null,
  primary key (tenant, run)
);
alter table snapshots alter state set storage external;
call isolate('snapshots');

-- One row for each commit that the relay has yet to publish. A row goes only once it is published, so the order in
-- which commits finish cannot make the relay skip one.
create table outbox (
  id bigint generated always as identity primary key,
  tenant text not null default '*',
  tenants text[] not null,
  runs text[] not null,
  seqs integer[] not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, toast_tuple_target = 8160);
call isolate('outbox', 'select, insert, delete');

create table spends (
  tenant text collate "C" not null,
  key text collate "C" not null,
  -- The end of the slice of time in which the amount was spent, in milliseconds.
  until bigint not null,
  amount numeric not null,
  primary key (tenant, key, until)
);
call isolate('spends');
