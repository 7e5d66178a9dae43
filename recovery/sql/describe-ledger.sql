-- Whether the ledger has been compared with the stream, which in_step() denies after a recovery broke off; and
-- whether it holds no more than an installation writes while it is being set up.
select exists (select from checkpoint where database = database_identity()),
       not exists (select from subjects where subject not in ('token', 'session', 'backup', 'agent.task'))
