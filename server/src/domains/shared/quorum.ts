/** etcd needs a majority of its members. */
export const failuresSurvived = (members: number): number => members - (Math.floor(members / 2) + 1);
