-- What every decision of a tenant depends on. A change to these tables raises the tenant's control version.

create table containments (
  tenant text collate "C" not null,
  id text collate "C" not null,
  scope text not null,
  target text not null,
  reason text not null,
  incident text,
  recall text,
  created_by text not null,
  created_at timestamptz not null default now(),
  lifted_by text,
  lifted_at timestamptz,
  primary key (tenant, id)
);
-- Each recall holds a target with a row of its own, so undoing one recall does not undo another.
create unique index containments_in_force on containments (tenant, scope, target, coalesce(recall, ''))
  where lifted_at is null;
create index containments_by_age on containments (tenant, id) where lifted_at is null;
create index containments_by_incident on containments (tenant, incident) where incident is not null;
create index containments_by_recall on containments (tenant, recall) where recall is not null;
call isolate('containments', 'select, insert, update');

create table pins (
  tenant text collate "C" not null,
  tool text not null,
  server text not null,
  approved text,
  primary key (tenant, tool)
);
call isolate('pins');

-- The newest row is in force. A tenant with none, or whose newest has no source, takes that of `_platform`.
create table policies (
  tenant text collate "C" not null,
  id bigint generated always as identity,
  version text,
  -- Encrypted, because it holds the values of the policy's secrets.
  source text,
  created_by text not null,
  created_at timestamptz not null default now(),
  primary key (tenant, id)
);
call isolate('policies', 'select, insert');
