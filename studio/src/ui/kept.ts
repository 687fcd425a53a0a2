import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** A small store of plain data that outlives a reload of its tab, such as which page of a panel is shown. */
export function createKept<State>(name: string, first: State): UseBoundStore<StoreApi<State>> {
  return create(persist(() => first, { name, storage: createJSONStorage(() => sessionStorage) }));
}
