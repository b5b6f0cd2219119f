create table memories (
  tenant text collate "C" not null,
  id text collate "C" not null,
  n bigint generated always as identity unique,
  agent text collate "C" not null,
  -- Empty if the run acted for no particular user.
  end_user text collate "C" not null,
  profile text not null,
  kind text not null,
  status text not null,
  external boolean not null,
  -- As a JSON string, since a text column cannot hold NUL.
  text text not null,
  digest text not null,
  flow text not null,
  created_at timestamptz not null,
  expires_at timestamptz,
  reviewed_by text,
  primary key (tenant, id)
);
create index memories_by_status on memories (tenant, status, n);
create index memories_by_expiry on memories (expires_at) where expires_at is not null;
call isolate('memories');

-- The search index, of memories that may be recalled. Postgres does not use a GIN index under row-level security, and
-- ranks only after reading every match. These are read newest first and cut short, whatever the size of the store.
create table memory_terms (
  tenant text collate "C" not null,
  end_user text collate "C" not null,
  term text collate "C" not null,
  n bigint not null,
  agent text collate "C" not null,
  profile text not null,
  kind text not null,
  primary key (tenant, end_user, term, n)
);
create index memory_terms_by_agent on memory_terms (tenant, end_user, agent, term, n);
call isolate('memory_terms', 'select, insert, delete');
