/* The types of an appointment's events. Each has an AppointmentScheduled, and occurs when the appointment
 * starts. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_appointment_scheduled;
/* The same, for an occurrence that reads as an earlier one does. Search finds only that one. */
extern const LsEventType ls_appointment_repeated;
extern const LsEventType ls_appointment_removed;
