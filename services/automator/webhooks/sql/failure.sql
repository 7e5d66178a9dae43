select failure from webhook_health($1)
