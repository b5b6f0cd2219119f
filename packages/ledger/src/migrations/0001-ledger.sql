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
create index runs_by_start on runs (tenant, started_at, run);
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

create table snapshots (
  tenant text collate "C" not null,
  run text collate "C" not null,
  format text not null,
  seq integer not null,
  hash text not null,
  state bytea not null,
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
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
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

create function control_version(of_tenant text) returns bigint language sql stable as $$
  select coalesce(sum(control_version), 0)::bigint from tenants where tenant in (of_tenant, '_platform')
$$;

-- Appends a batch with at most one entry for each run, and returns a character for each: `+` if it was appended, `c`
-- if its run has moved on, and `s` if its tenant's controls have. Each text argument holds a line for each entry, since
-- none of them can contain a line break and that spares both sides the escaping of an array. `side_rows` lists, by table, rows
-- that are inserted only if the entry in their place `n` is.
create function append_entries(
  tenant_lines text, run_lines text, actor_lines text, seqs integer[], versions bigint[],
  prev_lines text, hash_lines text, body_lines text, evidence_lines text, answer_lines text, side_rows jsonb
) returns text language plpgsql set plan_cache_mode = force_generic_plan set jit = off as $$
declare
  names text[] := string_to_array(tenant_lines, E'\n');
  outer_tenant text := current_setting('cordon.tenant', true);
  outcome text;
  side record;
begin
  perform set_config('cordon.tenant', '*', true);
  -- A change of controls takes this lock exclusively. The next statement has a new snapshot, and so sees that change.
  perform pg_advisory_xact_lock_shared(1, key)
  from (select distinct hashtext(name) as key from unnest(names || '_platform'::text) as name order by 1) as keys;

  with current as materialized (
    select tenant, control_version(tenant) as version from (select distinct unnest(names) as tenant) as each
  ), batch as materialized (
    select b.*, b.version is null or b.version = current.version as fresh
    from unnest(
      names, string_to_array(run_lines, E'\n'), string_to_array(actor_lines, E'\n'), seqs, versions,
      string_to_array(prev_lines, E'\n'), string_to_array(hash_lines, E'\n'), string_to_array(body_lines, E'\n'),
      string_to_array(evidence_lines, E'\n', ''), string_to_array(answer_lines, E'\n', '')
    ) with ordinality as b(tenant, run, actor, seq, version, prev, hash, body, evidence, answer, n)
    join current using (tenant)
  ), moved as (
    -- In key order, so that two replicas' batches cannot deadlock.
    insert into runs (tenant, run, agent, seq, prev, hash)
    select tenant, run, actor, seq, coalesce(prev, ''), hash from batch where fresh
    order by tenant collate "C", run collate "C"
    on conflict (tenant, run) do update
      set seq = excluded.seq, prev = excluded.prev, hash = excluded.hash, updated_at = now()
      where runs.hash = excluded.prev
    returning hash
  ), judged as materialized (
    select *, hash in (select hash from moved) as appended from batch
  ), logged as (
    insert into entries select tenant, run, seq, hash, body from judged where appended
  ), kept as (
    insert into evidence (tenant, run, seq, body, answer)
    select tenant, run, seq, evidence, answer from judged where appended and (evidence is not null or answer is not null)
  ), queued as (
    insert into outbox (tenants, runs, seqs)
    select array_agg(tenant), array_agg(run), array_agg(seq) from judged where appended having count(*) > 0
  )
  select string_agg(case when appended then '+' when fresh then 'c' else 's' end, '' order by n) into outcome from judged;

  for side in select key, value from jsonb_each(side_rows) loop
    execute format(
      'insert into %1$I (%2$s) select %2$s
       from jsonb_array_elements($1) as item, jsonb_populate_record(null::%1$I, item -> ''row'')
       where substr($2, (item ->> ''n'')::integer, 1) = ''+''',
      side.key, (select string_agg(quote_ident(name), ', ') from jsonb_object_keys(side.value -> 0 -> 'row') as name)
    ) using side.value, outcome;
  end loop;

  perform set_config('cordon.tenant', coalesce(outer_tenant, ''), true);
  return outcome;
end $$;

-- In one round trip: a run's head, its snapshot if that is past `after`, and the entries that follow up to the head.
create function load_run(of_tenant text, of_run text, after integer, snapshot_format text)
returns table (part text, seq integer, hash text, body text, state bytea) language plpgsql as $$
#variable_conflict use_column
declare
  head runs;
  snapshot snapshots;
begin
  perform set_config('cordon.tenant', of_tenant, true);
  select * into head from runs where tenant = of_tenant and run = of_run;
  if not found then return; end if;
  return query select 'head', head.seq, head.hash, head.agent, null::bytea;
  select * into snapshot from snapshots
  where tenant = of_tenant and run = of_run and format = snapshot_format and seq > after and seq <= head.seq;
  if found then return query select 'snapshot', snapshot.seq, snapshot.hash, null, snapshot.state; end if;
  return query select 'entry', seq, hash, body, null::bytea from entries
  where tenant = of_tenant and run = of_run and seq > coalesce(snapshot.seq, after) and seq <= head.seq order by seq;
end $$;
