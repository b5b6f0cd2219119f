-- A tenant's seals form a chain of their own. Each signs the heads of the runs that have moved since the one before.
create table seals (
  tenant text collate "C" not null,
  number integer not null,
  jwt text not null,
  primary key (tenant, number)
);
call isolate('seals', 'select, insert');

-- A `retired` head says that retention removed the run's entries up to it.
create table sealed_heads (
  tenant text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  seal integer not null,
  hash text not null,
  retired boolean not null,
  primary key (tenant, run, seq, seal)
);
call isolate('sealed_heads', 'select, insert');

-- The only way for a service to remove entries. The run's row stays, so the run counts as tainted if it is used again.
create function remove_retired_logs(of_tenant text, of_runs text[]) returns void
language sql security definer set search_path from current as $$
  with gone as (
    select run, max(seq) as seq from sealed_heads where tenant = of_tenant and run = any(of_runs) and retired group by run
  ), snapshots_gone as (
    delete from snapshots s using gone where s.tenant = of_tenant and s.run = gone.run
  ), evidence_gone as (
    delete from evidence v using gone where v.tenant = of_tenant and v.run = gone.run and v.seq <= gone.seq
  )
  delete from entries e using gone where e.tenant = of_tenant and e.run = gone.run and e.seq <= gone.seq
$$;
revoke execute on function remove_retired_logs from public;
grant execute on function remove_retired_logs to cordon_service;

create table retention (
  tenant text collate "C" primary key,
  evidence_days double precision,
  log_days double precision,
  -- No evidence from before this time is left, so a sweep need not look there again.
  swept_until bigint not null default 0
);
call isolate('retention');

create table webhooks (
  tenant text collate "C" not null,
  id text collate "C" not null,
  -- Encrypted, like the secret, because many endpoints carry a credential in their path.
  url text not null,
  secret text not null,
  types text[] not null,
  format text not null,
  disabled boolean not null default false,
  created_at bigint not null,
  primary key (tenant, id)
);
call isolate('webhooks');

-- A row goes once it is delivered. One with no `next_at` has failed for good, and waits for a redelivery.
create table deliveries (
  tenant text collate "C" not null,
  webhook text collate "C" not null,
  id bigint generated always as identity,
  event text not null,
  body text not null,
  attempts integer not null default 0,
  next_at bigint,
  last_error text,
  primary key (tenant, webhook, id),
  foreign key (tenant, webhook) references webhooks on delete cascade
);
create index deliveries_due on deliveries (tenant, webhook, next_at, id) where next_at is not null;
call isolate('deliveries');
