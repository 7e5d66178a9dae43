-- $1 before the last thing that Todoist told us, since a device that was offline reports late.
select max(occurred_at) - $1::interval from events where source = 'todoist' and occurred_at <= now()
