-- What a decision needs of the database, each in one round trip.

create function control_version(of_tenant text) returns bigint language plpgsql stable as $$ begin
  return (select coalesce(sum(control_version), 0) from tenants where tenant in (of_tenant, '_platform'));
end $$;

-- Appends a batch with at most one entry for each run. Returns the control version of each tenant in `guarded`, and the
-- hashes of the entries that were refused, because their run or their tenant's controls had moved on.
--
-- Tenants and entries come in key order, so that two replicas' batches cannot deadlock. Each text argument holds a line
-- for each entry, since none of them can contain a line break and that spares both sides the escaping of an array.
create function append_entries(
  guarded text[], tenant_lines text, run_lines text, actor_lines text, seqs integer[], decided_under bigint[],
  prev_lines text, hash_lines text, body_lines text, evidence_lines text, answer_lines text, approval_rows json,
  out versions bigint[], out refused text[]
) language plpgsql set plan_cache_mode = force_generic_plan set jit = off as $$
declare
  names text[] := string_to_array(tenant_lines, E'\n');
  ids text[] := string_to_array(run_lines, E'\n');
  hashes text[] := string_to_array(hash_lines, E'\n');
  outer_tenant text := current_setting('cordon.tenant', true);
  moved text[];
  name text;
  -- An assignment is evaluated directly, where `perform` would start a query.
  unused text := set_config('cordon.tenant', '*', true);
begin
  -- A change of controls takes this lock exclusively. The next statement has a new snapshot, and so sees that change.
  foreach name in array guarded || '_platform'::text loop
    unused := pg_advisory_xact_lock_shared(1, hashtext(name));
  end loop;
  foreach name in array guarded loop
    versions := versions || control_version(name);
  end loop;

  with heads as (
    insert into runs (tenant, run, agent, seq, prev, hash)
    select tenant, run, actor, seq, coalesce(prev, ''), hash from (
      select unnest(names) as tenant, unnest(ids) as run, string_to_table(actor_lines, E'\n') as actor, unnest(seqs) as seq,
        string_to_table(prev_lines, E'\n') as prev, unnest(hashes) as hash, unnest(decided_under) as version
    ) as batch
    where version is null or version = versions[array_position(guarded, tenant)]
    on conflict (tenant, run) do update
      set seq = excluded.seq, prev = excluded.prev, hash = excluded.hash, updated_at = now()
      where runs.hash = excluded.prev
    returning hash
  )
  select array_agg(hash) into moved from heads;
  refused := '{}';
  if cardinality(moved) is distinct from cardinality(hashes) then
    refused := array(select unnest(hashes) except select unnest(moved));
  end if;

  with batch as materialized (
    select * from (select unnest(names) as tenant, unnest(ids) as run, unnest(seqs) as seq, unnest(hashes) as hash,
      string_to_table(body_lines, E'\n') as body, string_to_table(evidence_lines, E'\n', '') as evidence,
      string_to_table(answer_lines, E'\n', '') as answer) as given
    where hash <> all(refused)
  ), logged as (
    insert into entries select tenant, run, seq, hash, body from batch
  ), kept as (
    insert into evidence (tenant, run, seq, body, answer)
    select tenant, run, seq, evidence, answer from batch where evidence is not null or answer is not null
  )
  insert into outbox (tenants, runs, seqs)
  select array_agg(tenant), array_agg(run), array_agg(seq) from batch having count(*) > 0;

  if approval_rows is not null then
    insert into approvals
      (tenant, id, run, agent, tool, sink, digest, policy, status, codes, reach, needed, grantable, created_at, expires_at)
    select tenant, id, run, agent, tool, sink, digest, policy, status, codes, reach, needed, grantable, created_at, expires_at
    from json_each(approval_rows) as item, json_populate_record(null::approvals, item.value)
    where item.key <> all(refused);
  end if;
  unused := set_config('cordon.tenant', coalesce(outer_tenant, ''), true);
end $$;

-- A run's head, its snapshot if that is past `after`, and the entries that follow up to the head.
create function load_run(of_tenant text, of_run text, after integer, snapshot_format text)
returns table (part text, seq integer, hash text, body text) language plpgsql as $$
#variable_conflict use_column
declare
  head runs;
  snapshot snapshots;
begin
  perform set_config('cordon.tenant', of_tenant, true);
  select * into head from runs where tenant = of_tenant and run = of_run;
  if not found then return; end if;
  return query select 'head', head.seq, head.hash, head.agent;
  select * into snapshot from snapshots
  where tenant = of_tenant and run = of_run and format = snapshot_format and seq > after and seq <= head.seq;
  if found then return query select 'snapshot', snapshot.seq, snapshot.hash, snapshot.state; end if;
  return query select 'entry', seq, hash, body from entries
  where tenant = of_tenant and run = of_run and seq > coalesce(snapshot.seq, after) and seq <= head.seq order by seq;
end $$;

create function save_snapshot(of_tenant text, of_run text, text, integer, text, text) returns void
language plpgsql as $$ begin
  perform set_config('cordon.tenant', of_tenant, true);
  -- A snapshot only saves time, so its commit need not wait for the disk.
  perform set_config('synchronous_commit', 'off', true);
  insert into snapshots (tenant, run, format, seq, hash, state) values ($1, $2, $3, $4, $5, $6)
  on conflict (tenant, run) do update
    set format = excluded.format, seq = excluded.seq, hash = excluded.hash, state = excluded.state;
end $$;
