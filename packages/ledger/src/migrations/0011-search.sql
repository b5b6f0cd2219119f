-- The containment that a recall started from.
alter table containments add column origin boolean not null default false;
update containments set origin = true where recall is not null and scope = 'source';

-- Entries of a run, after `after` and up to `upto`, that are still to be indexed.
create table search_backlog (
  tenant text collate "C" not null,
  id bigint generated always as identity primary key,
  run text collate "C" not null,
  after integer not null,
  upto integer not null
);
create index search_backlog_by_tenant on search_backlog (tenant, id);
call isolate('search_backlog');
insert into search_backlog (tenant, run, after, upto)
  select tenant, run, 0, seq from run_summaries where not retired and not starts_with(run, '_') order by started_at;

-- What each entry can be found by: fingerprints under the tenant's key, sorted, so that they hold neither text nor order.
create table search_entries (
  tenant text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  at bigint not null,
  terms bigint[] not null,
  primary key (tenant, run, seq)
);
create index search_entries_by_time on search_entries (tenant, at, run, seq);
create index search_entries_by_term on search_entries using gin (terms);
call isolate('search_entries');

-- The newest entries before a position that have every wanted term. Common terms fill a page from the latest entries,
-- and rare ones are quick to find by their index, so this needs no statistics. It runs as the table's owner because
-- row-level security keeps a query off a GIN index, and so it takes its tenant from the transaction itself.
create function find_entries(wanted bigint[], since bigint, before_at bigint, before_run text, before_seq integer, most integer)
returns table (run text, seq integer, at bigint)
language plpgsql stable security definer set search_path from current set enable_seqscan = off as $$
declare
  own text := current_setting('cordon.tenant', true);
  latest constant integer := 4000;
  hits search_entries[];
begin
  hits := array(
    select (e.tenant, e.run, e.seq, e.at, null)::search_entries from (
      select * from search_entries s
      where s.tenant = own and s.at >= since and (s.at, s.run, s.seq) < (before_at, before_run, before_seq)
      order by s.at desc, s.run desc, s.seq desc limit latest
    ) e where e.terms @> wanted limit most
  );
  if cardinality(hits) = most or cardinality(wanted) = 0 then
    return query select h.run, h.seq, h.at from unnest(hits) h;
  else
    return query
      with matches as materialized (select s.tenant, s.run, s.seq, s.at from search_entries s where s.terms @> wanted)
      select m.run, m.seq, m.at from matches m
      where m.tenant = own and m.at >= since and (m.at, m.run, m.seq) < (before_at, before_run, before_seq)
      order by m.at desc, m.run desc, m.seq desc limit most;
  end if;
end $$;
revoke execute on function find_entries from public;
grant execute on function find_entries to cordon_service;
