-- Console sessions. The id is that of the link or the sign-in that opened one, so each opens at most one.
-- A row outlives its link, also after sign-out.
create table sessions (
  tenant text collate "C" not null,
  id text collate "C" not null,
  expires_at timestamptz not null,
  ended boolean not null default false,
  primary key (tenant, id)
);
call isolate('sessions');
