-- What z-scores would the Prediction Center's table of a unit show for a measure? They take one pass, with
--   the population SD. Late entrants get them too, but add to no mean.
-- version: 1
-- column z_first: The z-score among first models, like Z-M1-GDT; NULL for a later model.
-- column z_all: The z-score among all models, like Z-MA-GDT.
-- column z_first_servers: The z-score among servers' first models, like Z-M1s-GDT.
-- column z_all_servers: The z-score among all servers' models, like Z-MAs-GDT.

create macro table_z(wanted_measure) as table
    with memberships as (
        select
            *,
            if(model_number = 1, value, null) as first_value,
            if(is_server, value, null) as server_value,
            if(model_number = 1 and is_server, value, null) as first_server_value
        from model_values([wanted_measure])
    ),

    fields as (
        select
            experiment,
            unit,
            sorted_mean(value) as all_mean,
            sorted_sd(value) as all_sd,
            sorted_mean(first_value) as first_mean,
            sorted_sd(first_value) as first_sd,
            sorted_mean(server_value) as server_mean,
            sorted_sd(server_value) as server_sd,
            sorted_mean(first_server_value) as first_server_mean,
            sorted_sd(first_server_value) as first_server_sd
        from memberships
        where is_in_field
        group by experiment, unit
    )

    select
        memberships.experiment,
        memberships.unit,
        predictors.group_code,
        memberships.model_number,
        memberships.measure,
        memberships.value,
        z_score(memberships.first_value, fields.first_mean, fields.first_sd) as z_first,
        z_score(memberships.value, fields.all_mean, fields.all_sd) as z_all,
        z_score(memberships.first_server_value, fields.first_server_mean, fields.first_server_sd)
            as z_first_servers,
        z_score(memberships.server_value, fields.server_mean, fields.server_sd) as z_all_servers
    from memberships
    inner join fields using (experiment, unit)
    inner join predictors using (group_id)
