-- What tool servers have offered, and what people made of it. `pins` holds the part that every decision needs.

create table definitions (
  tenant text collate "C" not null,
  name text collate "C" not null,
  digest text collate "C" not null,
  server text not null,
  kind text not null,
  status text not null,
  -- Encrypted, because a launch command may hold a password.
  definition text not null,
  offered_by text not null,
  offered_at timestamptz not null default now(),
  decided_by text,
  decided_at timestamptz,
  primary key (tenant, name, digest)
);
create index definitions_of_server on definitions (tenant, server);
call isolate('definitions');
