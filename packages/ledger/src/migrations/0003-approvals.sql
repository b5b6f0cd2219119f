-- The inbox. Each run's log is the record of its approvals, and a row changes in the same transaction as its entry.
-- The one thing that only a row knows is that a containment has voided it.
create table approvals (
  tenant text collate "C" not null,
  id text collate "C" not null,
  place bigint generated always as identity,
  run text collate "C" not null,
  agent text not null,
  tool text not null,
  sink text,
  digest text not null,
  policy text not null,
  status text not null,
  codes text[] not null,
  -- Digests of all that it rests on, by scope and target.
  reach text[] not null,
  needed integer not null,
  approved_by text[] not null default '{}',
  closed_by text,
  grantable boolean not null,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  grant_status text,
  grant_uses integer,
  grant_expires_at timestamptz,
  primary key (tenant, id)
);
create index approvals_by_place on approvals (tenant, place);
create index approvals_by_status on approvals (tenant, status, place);
create index approvals_by_run on approvals (tenant, run, place);
create index approvals_open on approvals (tenant, expires_at) where status in ('pending', 'approved');
create index approvals_granted on approvals (tenant, grant_expires_at) where grant_status = 'active';
call isolate('approvals');
