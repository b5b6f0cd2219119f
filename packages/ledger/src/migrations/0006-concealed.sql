-- The values behind handles, encrypted. They go when the evidence of the entry that concealed them goes.
create table concealed (
  tenant text collate "C" not null,
  handle text collate "C" not null,
  run text collate "C" not null,
  seq integer not null,
  value text not null,
  primary key (tenant, handle),
  foreign key (tenant, run, seq) references evidence on delete cascade
);
create index concealed_by_entry on concealed (tenant, run, seq);
call isolate('concealed', 'select, insert');
